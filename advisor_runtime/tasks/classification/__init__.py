"""Binary, multiclass, multilabel and ordinal classification."""

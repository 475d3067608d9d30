"""Why a model predicts what it does: each row's reasons, main effects and error slices."""

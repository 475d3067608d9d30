"""Target leakage: columns that give the answer away, and so were likely recorded after it."""

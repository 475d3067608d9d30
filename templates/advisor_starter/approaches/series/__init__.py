"""The parts of the forecasting approach."""

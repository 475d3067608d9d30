"""From raw records to a learning table, with nothing from after the moment of prediction."""

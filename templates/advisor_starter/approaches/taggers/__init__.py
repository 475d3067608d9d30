"""The taggers on the ladder, and how they are judged."""

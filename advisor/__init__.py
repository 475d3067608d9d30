"""Choose the right kind of machine learning, and start a project that can be trusted."""

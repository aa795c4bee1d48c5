"""How the model is written as JSON, and how older versions of that are read."""

"""Makes the data that the product ships. Nothing here is installed."""

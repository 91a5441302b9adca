"""What screens are built from. A widget knows nothing of the app that shows it."""

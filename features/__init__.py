"""Plain functions over plain data, handed `today`. No storage and no models."""

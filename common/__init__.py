"""What every layer may use: errors, limits and module discovery."""

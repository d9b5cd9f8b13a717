"""The SQL of accounts, imports, merchants, transactions and recurring payments."""

"""What LifeOS knows about merchants: how banks word them, brands, trades and the banks' own labels.

The tables are in `data/`. All but the index are model-written. When one changes, stored rows are sorted again.

- `index.tsv`: brands, utilities and transit operators from OpenStreetMap's Name Suggestion Index 9.0, under the BSD
  licence in `index.LICENSE`. `make_index.py` builds it by `index.toml`.
- `brands/`: what the index lacks, by country, such as online services, brokers, lenders, insurers and tax offices.
- `wordings.toml`, `labels.toml`: how banks word a row, and what their types, categories and merchant codes mean.
- `trades.toml`, `trades.txt`: trade words, and the examples for the nearest trade.
"""

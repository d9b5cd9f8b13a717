"""The journal at work: saving, enriching, importing, transcribing and looking back."""

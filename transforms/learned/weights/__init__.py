"""The shipped models, one `NAME.npz` each. docs/model-card.md describes them."""

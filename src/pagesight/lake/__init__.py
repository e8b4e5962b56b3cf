"""Parquet tables and manifests, on S3 or in a folder. Internal."""

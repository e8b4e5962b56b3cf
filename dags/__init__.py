"""Airflow DAG definitions. Internal."""

# Airflow on Celery, with PostgreSQL and Redis, and the lake in your own S3 bucket. See docs/cluster.md.
name: pagesight

x-airflow: &airflow
  build: {context: .., dockerfile: infra/Dockerfile}
  image: pagesight
  restart: unless-stopped
  env_file: cluster.env
  environment: &environment
    AIRFLOW__DATABASE__SQL_ALCHEMY_CONN: postgresql+psycopg2://airflow:${POSTGRES_PASSWORD:?}@postgres/airflow
    AIRFLOW__CELERY__RESULT_BACKEND: db+postgresql+psycopg2://airflow:${POSTGRES_PASSWORD:?}@postgres/airflow
    AIRFLOW__CELERY__BROKER_URL: redis://:${REDIS_PASSWORD:?}@redis:6379/0
    AIRFLOW__CORE__EXECUTION_API_SERVER_URL: http://api-server:8080/execution/
    AIRFLOW__CORE__FERNET_KEY: ${FERNET_KEY:?}
    AIRFLOW__API__SECRET_KEY: ${AIRFLOW_SECRET:?}
    AIRFLOW__API_AUTH__JWT_SECRET: ${AIRFLOW_SECRET:?}
    AIRFLOW_CONN_PAGESIGHT_S3: ${S3_CONNECTION:?}
    PAGESIGHT_LAKE: ${PAGESIGHT_LAKE:?}
    PAGESIGHT_SANDBOX: ${PAGESIGHT_SANDBOX:-on}
  volumes:
    - ${PAGESIGHT_CONFIG:?the folder with sources.yaml and its model files}:/config:ro
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: airflow
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck: {test: [CMD, pg_isready, -U, airflow], interval: 5s, retries: 20}

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --requirepass, "${REDIS_PASSWORD:?}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?}
    healthcheck: {test: [CMD, redis-cli, ping], interval: 5s, retries: 20}

  migrate:
    <<: *airflow
    restart: "no"
    command: [airflow, db, migrate]
    depends_on:
      postgres: {condition: service_healthy}

  api-server:
    <<: *airflow
    command: [airflow, api-server]
    ports: ["127.0.0.1:8080:8080"]

  dag-processor:
    <<: *airflow
    command: [airflow, dag-processor]

  scheduler:
    <<: *airflow
    command: [airflow, scheduler]

  worker:
    <<: *airflow
    command: [airflow, celery, worker]
    shm_size: 1gb
    deploy: {replicas: 2}

volumes:
  postgres:

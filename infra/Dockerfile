# One image for every part of the cluster. Build it from the repository's root.
FROM python:3.11-slim-bookworm

RUN apt-get update \
 && apt-get install -y --no-install-recommends chromium-headless-shell chromium-sandbox libgomp1 tini \
    fontconfig fonts-liberation fonts-dejavu-core fonts-noto-core fonts-noto-cjk \
 && rm -rf /var/lib/apt/lists/* \
 && pip install --no-cache-dir uv

ENV UV_PROJECT_ENVIRONMENT=/opt/venv PATH=/opt/venv/bin:$PATH
WORKDIR /opt/pagesight
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-cache --no-dev --extra cluster --no-install-project
COPY . .
RUN uv sync --frozen --no-cache --no-dev --extra cluster --no-editable

RUN useradd --create-home pagesight
USER pagesight
WORKDIR /home/pagesight
ENV AIRFLOW_HOME=/home/pagesight/airflow PAGESIGHT_HOME=/home/pagesight/home PAGESIGHT_SOURCES=/config/sources.yaml
RUN pagesight init "$AIRFLOW_HOME" && rm "$AIRFLOW_HOME/sources.yaml"
ENTRYPOINT ["tini", "--"]
CMD ["airflow", "--help"]

# The stand in containers: `docker compose up --detach`, and give Spark examples/stand.conf.
# This file has been checked with `docker compose config`, but it has never been run, and its images
# have never been pulled. `./stand start` needs no containers, and is tested. See docs/stand.md.
name: serac-stand

services:
  postgres:
    image: postgres:17
    environment:
      POSTGRES_DB: iceberg
      POSTGRES_USER: iceberg
      POSTGRES_PASSWORD: iceberg
    ports:
      - 127.0.0.1:5432:5432
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, iceberg]
      interval: 2s
      retries: 30

  minio:
    image: ${MINIO_IMAGE:-minio/minio:RELEASE.2025-09-07T16-13-09Z}
    # A folder that is there at the first start becomes a bucket.
    entrypoint: [sh, -c, mkdir -p /data/lakehouse && exec minio server /data]
    environment:
      MINIO_ROOT_USER: minioadmin
      MINIO_ROOT_PASSWORD: minioadmin
      MINIO_BROWSER: "off"
      MINIO_UPDATE: "off"
    ports:
      - 127.0.0.1:9000:9000
    volumes:
      - minio:/data

volumes:
  postgres:
  minio:

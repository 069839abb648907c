# Build from the repository's root: docker build -f deploy/Dockerfile .
FROM python:3.11-slim-bookworm AS build
COPY . /source
RUN python -m venv /opt/tablebots \
 && /opt/tablebots/bin/pip install --no-cache-dir --only-binary :all: --constraint /source/constraints.txt "/source[s3]"

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --user-group --no-create-home tablebots \
 && install --directory --owner tablebots --group tablebots --mode 700 /data
COPY --from=build /opt/tablebots /opt/tablebots
ENV PATH=/opt/tablebots/bin:$PATH PYTHONUNBUFFERED=1 TABLEBOTS_DATA_DIR=/data
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# Alone, the image is a whole embedded site. compose.yaml gives each container one part.
CMD ["tablebots", "serve", "--host", "0.0.0.0"]

# Any Debian-like image with Python 3.11 or later will do.
ARG BASE=docker.io/library/python:3.13-slim

FROM ${BASE} AS build
RUN python3 -m venv /tools && /tools/bin/pip install --no-cache-dir 'uv>=0.13,<0.14'
ENV UV_PROJECT_ENVIRONMENT=/app UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# Dependencies first, so that their layer outlives a change to the code.
COPY pyproject.toml uv.lock ./
RUN /tools/bin/uv sync --locked --no-dev --no-install-project
COPY README.md ./
COPY noughts_api noughts_api
COPY games games
RUN /tools/bin/uv sync --locked --no-dev --no-editable

FROM ${BASE}
RUN useradd --uid 10001 --no-create-home noughts && install -d -m 700 -o noughts /data
COPY --from=build /app /app
ENV PATH=/app/bin:$PATH NOUGHTS_DATA_DIR=/data PORT=8000
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import os, urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:' + os.environ['PORT'] + '/readyz')"]
# No shell in between, so that SIGTERM reaches the server.
CMD ["noughts", "serve", "--host", "0.0.0.0"]

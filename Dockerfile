FROM python:3.12-slim

RUN useradd --system --uid 10001 --no-create-home oddsmith \
    && install -d -o oddsmith /var/cache/oddsmith

WORKDIR /src
COPY requirements.txt ./
RUN pip install --no-cache-dir --requirement requirements.txt
COPY pyproject.toml README.md ./
COPY service service
RUN pip install --no-cache-dir --no-deps .

USER 10001
WORKDIR /
ENV ODDSMITH_CACHE_DIR=/var/cache/oddsmith
EXPOSE 8000

# The first start compiles the kernels for the host's processor.
HEALTHCHECK --interval=10s --timeout=3s --start-period=90s \
    CMD ["python", "-c", "import urllib.request as web; web.build_opener(web.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]

CMD ["oddsmith", "serve", "--bind", "0.0.0.0:8000"]

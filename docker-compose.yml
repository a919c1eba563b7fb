services:
  oddsmith:
    build: .
    ports:
      - "127.0.0.1:8000:8000"
    environment:
      ODDSMITH_REDIS_URL: redis://redis:6379/0
      ODDSMITH_JOBS_URL: redis://jobs:6379/0
      ODDSMITH_API_KEYS: ${ODDSMITH_API_KEYS:-}
      ODDSMITH_RATE_LIMIT: ${ODDSMITH_RATE_LIMIT:-}
      ODDSMITH_CORS_ORIGINS: ${ODDSMITH_CORS_ORIGINS:-}
      # A proxy on the host arrives from the network's gateway, so that is trusted with it.
      ODDSMITH_TRUSTED_PROXIES: ${ODDSMITH_TRUSTED_PROXIES:+172.29.83.1,}${ODDSMITH_TRUSTED_PROXIES:-}
    volumes:
      - tables:/var/cache/oddsmith
      - /tmp  # on disk: a stream's files can be a gigabyte
    read_only: true
    mem_limit: 2g
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.build_opener(web.ProxyHandler({})).open('http://127.0.0.1:8000/readyz')"]
      interval: 10s
      timeout: 3s
      start_period: 90s
    stop_grace_period: 35s
    depends_on:
      redis:
        condition: service_healthy
      jobs:
        condition: service_healthy
    restart: unless-stopped

  # For more: docker compose up --scale worker=4
  worker:
    build: .
    command: [oddsmith, worker]
    environment:
      ODDSMITH_JOBS_URL: redis://jobs:6379/0
    volumes:
      - tables:/var/cache/oddsmith
      - /tmp
    read_only: true
    mem_limit: 5g  # one job's 4 GiB, and the short lane beside it
    cpu_shares: 128  # the service comes first
    healthcheck:
      disable: true  # the image's asks a port that a worker does not open
    depends_on:
      jobs:
        condition: service_healthy
    restart: unless-stopped

  # It never evicts a key, and has written each job to disk before that is accepted.
  jobs:
    image: redis:7-alpine
    user: redis
    command: [redis-server, --maxmemory, 1gb, --maxmemory-policy, noeviction, --save, "", --appendonly, "yes", --appendfsync, always]
    volumes:
      - jobs:/data
    mem_limit: 2g  # rewriting its file takes up to twice its data
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
      timeout: 3s
    restart: unless-stopped

  # Only a cache: it keeps nothing on disk, and publishes no port.
  redis:
    image: redis:7-alpine
    user: redis
    command: [redis-server, --maxmemory, 256mb, --maxmemory-policy, allkeys-lru, --save, ""]
    mem_limit: 384m
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
      timeout: 3s
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.83.0/24
          gateway: 172.29.83.1

volumes:
  jobs:
  tables:

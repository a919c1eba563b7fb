"""What a running process needs: settings, logs, metrics, the cache folder and kernels."""

FROM python:3.15-slim
# The fonts let a paper exam print names in any script.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-core fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists \
    && pip install --no-cache-dir uv
WORKDIR /app
COPY . .
RUN uv sync --frozen --no-dev --extra pdf --no-editable --no-cache --compile-bytecode \
    && useradd --system priorly \
    && install --directory --owner priorly --mode 700 /data
ENV PATH=/app/.venv/bin:$PATH PRIORLY_DATA=/data
USER priorly
EXPOSE 8000
CMD ["priorly", "serve", "--host", "0.0.0.0"]

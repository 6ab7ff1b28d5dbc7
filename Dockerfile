FROM python:3.12-slim
RUN pip install --no-cache-dir uv
WORKDIR /app
COPY . .
RUN uv sync --frozen --no-dev --no-editable --no-cache --compile-bytecode \
    && useradd --system priorly \
    && install --directory --owner priorly --mode 700 /data
ENV PATH=/app/.venv/bin:$PATH PRIORLY_DATA=/data
USER priorly
EXPOSE 8000
CMD ["priorly", "serve", "--host", "0.0.0.0"]

FROM python:3.12-slim

COPY pyproject.toml constraints.txt README.md LICENSE /source/
COPY bot /source/bot
COPY rules /source/rules
COPY storage /source/storage
RUN pip install --no-cache-dir -c /source/constraints.txt /source \
    && useradd --system enfilade \
    && install -d -o enfilade /data

USER enfilade
WORKDIR /data
VOLUME /data
# An empty ENFILADE_DATABASE in an env file overrides ENV, so the default folder is moved instead.
ENV XDG_DATA_HOME=/data
ENTRYPOINT ["enfilade"]
CMD ["run"]

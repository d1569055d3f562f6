"""What the environment configures. An empty variable counts as unset."""

from pathlib import Path

import platformdirs
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from causegraph.errors import InputError

_SIZE = r"^\d+[kKmMgG]$"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, alias_generator=lambda name: f"CAUSEGRAPH_{name.upper()}")

    home: Path = platformdirs.user_data_path("causegraph")
    cache: Path = platformdirs.user_cache_path("causegraph")
    data: Path | None = None
    bolt_port: int | None = Field(None, ge=1, le=65535)
    http_port: int | None = Field(None, ge=1, le=65535)
    heap: str | None = Field(None, pattern=_SIZE)
    page_cache: str | None = Field(None, pattern=_SIZE)
    uri: str | None = Field(None, alias="NEO4J_URI")
    username: str = Field("neo4j", alias="NEO4J_USERNAME")
    password: SecretStr | None = Field(None, alias="NEO4J_PASSWORD")
    database: str | None = Field(None, alias="NEO4J_DATABASE")

    @field_validator("home", "cache", "data")
    @classmethod
    def _absolute(cls, path: Path | None) -> Path | None:
        return path and path.expanduser().absolute()


def settings() -> Settings:
    """The settings as the environment has them now."""
    try:
        return Settings()  # type: ignore[call-arg]
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{first['loc'][0]}={first['input']}: {first['msg']}. Correct or unset it.") from None

"""Settings: the environment first, then config.toml here, then the user's own config.toml."""

import os
import tomllib
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Annotated, Any, Literal

from platformdirs import user_config_path, user_data_path
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import (
    BaseSettings,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
    TomlConfigSettingsSource,
)

from core.domain.errors import Fault
from core.services.outside import DISCORD_PICTURES, LETTERBOXD, Outside
from core.store.folder import DataFolder

_PREFIX = "MATINEE_"


class _TomlFile(TomlConfigSettingsSource):
    def _read_file(self, file_path: Path | Traversable) -> dict[str, Any]:
        """Windows editors may start a file with a byte order mark, which the library refuses."""
        return tomllib.loads(file_path.read_text("utf-8-sig"))


class PosterConsent(BaseModel):
    allowed: bool | None = None  # None until the operator has been asked
    contact: str = ""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=_PREFIX, env_ignore_empty=True, extra="forbid")

    token: SecretStr = SecretStr("")
    data_dir: Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())] = Field(
        default_factory=lambda: user_data_path("matinee", appauthor=False)
    )
    log_level: Annotated[
        Literal["info", "warning", "error"], BeforeValidator(lambda level: str(level).lower())
    ] = "info"
    # Whether members may have their Letterboxd feeds followed.
    letterboxd: bool = True
    # Whether to fetch posters from Wikimedia. None until the operator has said, and off meanwhile.
    posters: bool | None = None
    # The operator's e-mail or web address, which outside services are given with each request.
    contact: str = ""

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, env_settings, _TomlFile(settings_cls, config_file())

    @property
    def folder(self) -> DataFolder:
        return DataFolder(self.data_dir)

    @property
    def outside(self) -> Outside:
        consent = poster_consent(self)
        return Outside(
            letterboxd=LETTERBOXD if self.letterboxd else None,
            posters=bool(consent.allowed),
            contact=consent.contact,
            avatars=DISCORD_PICTURES,
        )


def config_file() -> Path | None:
    places = Path("config.toml"), user_config_path("matinee", appauthor=False) / "config.toml"
    return next((path for path in places if path.is_file()), None)


def load() -> Settings:
    """No message here quotes a value: it could be the token."""
    names = list(Settings.model_fields)
    variables = [_PREFIX + name.upper() for name in names]
    for name in map(str.upper, os.environ):
        if name.startswith(_PREFIX) and name not in variables:
            raise Fault(f"{name} is not a setting: there are {', '.join(variables)}.")
    try:
        return Settings()
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise Fault(f"{config_file()} is not valid TOML: {error}.") from None
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])[:20]
        if problem["type"] == "extra_forbidden":
            raise Fault(
                f"{config_file()} has an unknown setting, {name}: it takes {', '.join(names)}."
            ) from None
        raise Fault(f"The setting {name} is wrong: {problem['msg']}.") from None


def find_token(settings: Settings) -> str:
    """From the settings, else the one saved at first set-up, else empty."""
    saved = settings.folder.token
    return settings.token.get_secret_value().strip() or (
        saved.read_text().strip() if saved.exists() else ""
    )


def token_remedy(settings: Settings) -> str:
    if settings.token.get_secret_value().strip():
        return "correct MATINEE_TOKEN or config.toml"
    return f"delete {settings.folder.token}, so that `matinee run` asks for a new one"


def save_token(folder: DataFolder, token: str) -> None:
    folder.token.unlink(missing_ok=True)
    folder.token.touch(mode=0o600)
    folder.token.write_text(token)


def poster_consent(settings: Settings) -> PosterConsent:
    """From the settings, else what was answered at set-up or to `matinee doctor`."""
    try:
        saved = PosterConsent.model_validate_json(settings.folder.poster_consent.read_bytes())
    except (OSError, ValidationError):
        saved = PosterConsent()
    allowed = saved.allowed if settings.posters is None else settings.posters
    return PosterConsent(allowed=allowed, contact=settings.contact or saved.contact)


def save_poster_consent(folder: DataFolder, consent: PosterConsent) -> None:
    folder.create()
    folder.poster_consent.write_text(consent.model_dump_json(), "utf-8")

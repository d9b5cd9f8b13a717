"""Settings: flags over `LIFEOS_*` variables over the YAML file over the defaults."""

import os
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

import platformdirs
import yaml
from pydantic import Field, ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict, YamlConfigSettingsSource

from common.errors import CannotStart
from common.limits import Limits
from runtime.cpu import usable_cores

ROOT = Path(__file__).resolve().parents[1]
IN_CHECKOUT = (ROOT / "pyproject.toml").exists()
HOME = ROOT if IN_CHECKOUT else platformdirs.user_data_path("lifeos", appauthor=False)


def settings_file() -> Path:
    folder = ROOT if IN_CHECKOUT else platformdirs.user_config_path("lifeos", appauthor=False)
    return Path(os.environ.get("LIFEOS_SETTINGS", folder / "lifeos.yaml"))


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="LIFEOS_", env_nested_delimiter="__", extra="forbid")

    port: int = Field(7860, ge=1, le=65535, description="Port to listen on")
    host: str = Field("127.0.0.1", description="Address to listen on")
    data_dir: Path = Field(HOME / "data", description="Folder of the workspaces")
    models_dir: Path = Field(HOME / "models", description="Folder of the model files")
    model: str = Field("standard", description="`standard`, `fast`, `small`, a GGUF file, or `none`")
    preset: Literal["standard", "fast", "small"] = Field(
        "standard", description="Where embeddings and speech come from when `model` is a file or `none`"
    )
    demo: bool = Field(False, description="Give each visitor a temporary copy of the sample")
    no_browser: bool = Field(False, description="Do not open a browser")
    threads: int = Field(default_factory=usable_cores, ge=1, description="Threads for the models")
    ocr: Literal["rapidocr", "tesseract"] = Field("rapidocr", description="Engine that reads pictures")
    ocr_language: str = Field("eng", description="Tesseract's language code")
    code_command: list[str] = Field([], description="Program and arguments for code mode; empty turns it off")
    now: datetime | None = Field(None, description="Start the clock at this local time, for tests")
    limits: Limits = Limits()

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, env_settings, YamlConfigSettingsSource(settings_cls, settings_file(), "utf-8-sig")


def load_settings(**flags: Any) -> Settings:
    try:
        return Settings(**flags)
    except ValidationError as error:
        faults = "; ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
        raise CannotStart(f"A setting is wrong ({faults}). Check the flags and {settings_file()}.") from None
    except yaml.YAMLError as error:
        raise CannotStart(f"{settings_file()} is not valid YAML: {error}") from None

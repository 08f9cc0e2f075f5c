"""Opening a raster file, and the rasters in a zip."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import rasterio
from rasterio.errors import RasterioError

from ...base.errors import BadInput
from ...base.messages import message
from ..reading import reading

# Others, such as VRT, can name further files and addresses to be fetched.
_DRIVERS = ("GTiff", "SRTMHGT", "AAIGrid", "netCDF")
# Many NetCDF grids give no units for their axes.
_SETTINGS = {"GDAL_CACHEMAX": 128 << 20, "GDAL_NETCDF_IGNORE_XY_AXIS_NAME_CHECKS": "YES"}
_ENDINGS = (".tif", ".tiff", ".hgt", ".asc", ".nc")


@contextmanager
def opened(name: str, address: str) -> Iterator[Any]:
    """`name` is for messages, and `address` for GDAL."""
    with ExitStack() as stack:
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        stack.enter_context(rasterio.Env(**_SETTINGS))
        for driver in _DRIVERS:
            try:
                file = stack.enter_context(rasterio.open(address, driver=driver))
                break
            except (RasterioError, UnicodeError):
                continue
        else:
            if ".hgt" in address.lower():
                raise BadInput(message("map_files.not_srtm", path=name))
            raise BadInput(message("map_files.not_elevation", path=name))
        try:
            yield file
        except BadInput:
            raise
        # GDAL's and PROJ's own errors have no public base class.
        except Exception as error:
            cause = str(error.__cause__ or error)[:200]
            raise BadInput(message("map_files.raster_damaged", path=name, cause=cause)) from None


def rasters_in(path: Path) -> list[tuple[str, str]]:
    """The name and address of each."""
    with reading(path):
        whole = str(path.resolve())
    if path.suffix.lower() != ".zip":
        return [(str(path), f"/vsigzip/{whole}" if path.suffix.lower() == ".gz" else whole)]
    try:
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if not name.startswith("__MACOSX")]
    except (zipfile.BadZipFile, OSError):
        raise BadInput(message("map_files.zip_cut_short", path=path)) from None
    if not (names := [name for name in names if name.lower().endswith(_ENDINGS)]):
        raise BadInput(message("map_files.zip_without_elevation", path=path))
    return [(f"{path}/{name}", f"/vsizip/{{{whole}}}/{name}") for name in names]

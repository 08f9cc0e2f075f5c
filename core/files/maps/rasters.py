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
from ..reading import reading

# Others, such as VRT, can name further files and addresses to be fetched.
_DRIVERS = ("GTiff", "SRTMHGT", "AAIGrid", "netCDF")
# Many NetCDF grids give no units for their axes.
_SETTINGS = {"GDAL_CACHEMAX": 128 << 20, "GDAL_NETCDF_IGNORE_XY_AXIS_NAME_CHECKS": "YES"}
_FORMATS = "GeoTIFF, SRTM .hgt, ESRI ASCII or NetCDF"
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
                raise BadInput(
                    f"{name}: not an SRTM tile. One is placed by its name, such as N44W072.hgt, "
                    "and holds 1201 or 3601 heights each way; is it renamed or cut short?"
                )
            raise BadInput(f"{name}: not an elevation file that can be read ({_FORMATS})")
        try:
            yield file
        except BadInput:
            raise
        # GDAL's and PROJ's own errors have no public base class.
        except Exception as error:
            cause = str(error.__cause__ or error)[:200]
            raise BadInput(f"{name}: cannot be read; is it damaged or cut short? {cause}") from None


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
        raise BadInput(f"{path}: not a whole zip file; download it again") from None
    if not (names := [name for name in names if name.lower().endswith(_ENDINGS)]):
        raise BadInput(f"{path}: holds no elevation file ({_FORMATS})")
    return [(f"{path}/{name}", f"/vsizip/{{{whole}}}/{name}") for name in names]

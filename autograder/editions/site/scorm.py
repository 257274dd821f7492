"""The site as a SCORM 1.2 package."""

from html import escape
from pathlib import Path
from urllib.parse import quote
from zipfile import BadZipFile, ZipFile

from autograder.editions.site.packages import archive

# Moodle deletes every student's work on an item whose identifier is missing from a new upload.
_ITEM = "aurora"

_MANIFEST = """\
<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="{item}-pacote" version="1"
  xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
  xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="{item}-curso">
    <organization identifier="{item}-curso">
      <title>{title}</title>
      <item identifier="{item}" identifierref="{item}-site">
        <title>{title}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="{item}-site" type="webcontent" adlcp:scormtype="sco" href="index.html">
{files}
    </resource>
  </resources>
</manifest>
"""


def package(site: dict[str, bytes], title: str) -> bytes:
    files = "\n".join(f'      <file href="{escape(quote(name))}"/>' for name in sorted(site))
    manifest = _MANIFEST.format(item=_ITEM, title=escape(title[:200]), files=files)
    return archive(site | {"imsmanifest.xml": manifest.encode()})


def is_package(path: Path) -> bool:
    """Tell whether a file is a package of ours, which a new one may replace."""
    try:
        with ZipFile(path) as zipped:
            return f'identifier="{_ITEM}-pacote"'.encode() in zipped.read("imsmanifest.xml")
    except (BadZipFile, KeyError):
        return False

"""The view framework stands alone, and each host gets all the modules that it needs."""

import base64
import re

import pytest

from svm_explainer.hosts.notebook import frame
from svm_explainer.hosts.site import build, documents
from svm_explainer.hosts.streamlit import routes
from svm_explainer.live.assets import PACKAGE, import_map, modules

FRAMEWORK = [file for file in (PACKAGE / "live").rglob("*") if file.suffix in (".py", ".js")]
FOREIGN = (
    r"(?i)streamlit|\bembed\b|kernel|support.vector|multiplier|\balpha|decision|\bdual"
    r"|(?<!smoot)hinge"  # but for the canvas's imageSmoothingEnabled
)
ENTRIES = [routes.ENTRY, frame.ENTRY, "export/js/standalone.js"]


def test_the_framework_knows_nothing_of_svms_or_its_hosts():
    assert len(FRAMEWORK) > 20
    outside = r'from "\.\./|import[ (]"\.\./|from \.\.|(from|import) svm_'
    found = {f.name: re.search(f"{FOREIGN}|{outside}", f.read_text("utf-8")) for f in FRAMEWORK}
    assert {name: match[0] for name, match in found.items() if match} == {}


def test_every_module_belongs_to_a_host():
    on_disk = {file.relative_to(PACKAGE).as_posix() for file in PACKAGE.rglob("*.js")}
    site = [documents.ENTRY, build.WORKER, f"hosts/site/js/{build.SERVICE_WORKER}"]
    site.append("hosts/site/js/before-paint.js")  # each page has it inline
    used = {
        name
        for entry in [*ENTRIES, *site, "hosts/notebook/js/widget.js"]
        for name in modules(entry)
    }
    assert on_disk - used == {"live/js/messages.js"}  # it holds only types


@pytest.mark.parametrize("entry", ENTRIES)
def test_an_import_map_holds_all_that_its_modules_import(entry):
    imports = import_map(entry)["imports"]
    sources = [base64.b64decode(address.split(",")[1]).decode() for address in imports.values()]
    wanted = re.findall(r'(?m)^(?:import|\}).*"(.+)";', "\n".join(sources))
    assert {entry, *wanted} == imports.keys()

"""The packages that a model answer and its tests import, by the names that pip knows."""

from harness.assignment.folder import Folder
from harness.assignment.installed import distribution_of, install_command
from harness.assignment.interface import packages_imported, sources_in
from harness.model.messages import InputError, listed

_KNOWN_AS = {"PIL": "pillow", "sklearn": "scikit-learn", "cv2": "opencv-python", "yaml": "pyyaml"}


def packages_needed(folder: Folder) -> list[str]:
    reference = sources_in(folder, "reference")
    modules = dict.fromkeys(name.partition(".")[0] for name in packages_imported(folder, reference))
    found = {module: distribution_of(module) for module in modules}
    if absent := [module for module, name in found.items() if not name]:
        command = install_command(_KNOWN_AS.get(module, module) for module in absent)
        raise InputError(
            f"The model answer cannot be imported, because this Python has no "
            f"{listed([f'`{name}`' for name in absent])}. If that is a module of your own, give "
            f"its file too. If it is a package, run: {command}"
        )
    texts = [source.text for source in reference.values()]
    if "pandas" in found and any(".plot" in text or ".hist(" in text for text in texts):
        found["matplotlib"] = distribution_of("matplotlib")  # pandas imports it only as it draws.
    return sorted(set(filter(None, found.values())), key=str.lower)

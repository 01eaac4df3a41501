import shutil

from tests.kit import ROOT


def without_plugins(tmp_path, *folders):
    """The environment for a copy of the grader that lacks some plugins' folders."""
    shutil.copytree(ROOT / "grader", copy := tmp_path / "copy/grader")
    for folder in folders:
        shutil.rmtree(copy / "plugins" / folder)
    return {"PYTHONPATH": str(copy.parent)}

"""The Python names that a release promises, with their signatures, as griffe reads them from its source.

They are those in an `__all__`, those that the docs import or spell out in full, and the members of such classes.
`python -m tests.upgrades.python_names COMMIT` stores a release's, so that checking them needs no git history.
"""

import ast
import io
import json
import re
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path

import griffe

from tests.needs import ROOT

STORED = Path(__file__).with_name("names")
VALUE = "value"  # In place of a signature, for a constant, a field, a property or a module.
# No caller depends on a class's having these itself. The constructor's signature stands under the class's name.
NO_PROMISE = {"Meta", "__init__", "__post_init__", "__repr__", "__slots__", "__str__"}


class Source:
    """A tree of the project's source. Nothing in it is imported or run."""

    def __init__(self, root):
        self.root = root
        self.project = tomllib.loads((root / "pyproject.toml").read_text())
        folders = [root / path for path in self.project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]]
        loader = griffe.GriffeLoader(search_paths=[*{folder.parent for folder in folders}], allow_inspection=False)
        self.packages = [loader.load(folder.name, try_relative_path=False) for folder in folders]
        loader.resolve_aliases(external=False)
        self.modules = loader.modules_collection

    def find(self, path):
        """What a dotted name leads to through any re-exports, or None."""
        package, *names = path.split(".")
        found = self.modules.members.get(package)
        for name in names:
            found = found and _target(found.all_members.get(name))
        return found

    def promises(self):
        """{dotted name: signature}"""
        signatures = {}
        for path in {*self._exported(self.packages), *self._documented()}:
            if found := self.find(path):
                members = found.all_members if found.is_class else ()
                for name in (path, *(f"{path}.{member}" for member in members if _is_promised(member))):
                    signatures[name] = signature_of(self.find(name))
        return dict(sorted(signatures.items()))

    def _exported(self, modules):
        for module in modules:
            yield from (f"{module.path}.{name}" for name in module.exports or ())
            yield from self._exported(part for part in module.members.values() if not part.is_alias and part.is_module)

    def _documented(self):
        for page in (self.root / "README.md", *self.root.glob("docs/**/*.md")):
            text = page.read_text()
            yield from re.findall(r"\b\w+(?:\.\w+)+", text)
            for module, names in re.findall(r"^from ([\w.]+) import (\([^)]*|.*)", text, re.MULTILINE):
                yield from (f"{module}.{name}" for name in re.findall(r"\w+", names))


def _target(member):
    try:
        return member.final_target if member is not None and member.is_alias else member
    except griffe.AliasResolutionError:
        return None


def _is_promised(member):
    return member not in NO_PROMISE and (not member.startswith("_") or member.endswith("__"))


def signature_of(found):
    """Such as "(a, /, b=1, *, c=...)". A default that is no literal is "...", since only its spelling is known."""
    if not (found.is_class or found.is_function):
        return VALUE
    parameters = list(found.parameters)
    if found.is_class and "NamedTuple" in map(str, found.bases):  # griffe makes constructors only for dataclasses.
        fields = [field for field in found.attributes.values() if "property" not in field.labels]
        kind = griffe.ParameterKind.positional_or_keyword
        parameters = [griffe.Parameter(field.name, kind=kind, default=field.value) for field in fields]
    elif found.is_class or (found.parent.is_class and "staticmethod" not in found.labels):
        parameters = parameters[1:]  # The caller doesn't pass `self`.
    plain = [griffe.Parameter(one.name, kind=one.kind, default=_literal(one.default)) for one in parameters]
    return griffe.Function("", parameters=griffe.Parameters(*plain)).signature()


def _literal(default):
    try:
        return default and repr(ast.literal_eval(str(default))).replace("Ellipsis", "...")
    except (SyntaxError, ValueError):
        return "..."


def broken_promises(promises, source):
    for name, old in promises.items():
        if (found := source.find(name)) is None:
            yield f"{name} is gone"
        elif VALUE in (old, new := signature_of(found)):
            if old != new:
                yield f"{name} was {old}, and is {new}"
        else:
            yield from (f"{name}{old} is now {new}: {fault.kind.value}" for fault in _faults_of_calls(old, new))


def _faults_of_calls(*signatures):
    old, new = (griffe.visit("module", filepath=Path("module.py"), code=f"def call{one}: ...") for one in signatures)
    for fault in griffe.find_breaking_changes(old, new):
        changed_default = fault.kind is griffe.BreakageKind.PARAMETER_CHANGED_DEFAULT
        if not (changed_default and "..." in (fault.old_value.default, fault.new_value.default)):
            yield fault


def git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=ROOT)


def release_at(commit):
    """What is stored for the release that this commit made."""
    with tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(git("archive", "--format=zip", commit))).extractall(folder)
        source = Source(Path(folder))
        return {"version": source.project["project"]["version"], "commit": commit, "names": source.promises()}


if __name__ == "__main__":
    release = release_at(git("rev-parse", sys.argv[1]).decode().strip())
    with (STORED / f"{release['version']}.json").open("x") as file:  # Never over an earlier release's.
        print(json.dumps(release, indent=1), file=file)

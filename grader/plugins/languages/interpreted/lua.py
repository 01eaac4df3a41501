"""Lua."""

from pathlib import PurePath

from grader.languages import Language, Placeholders, Setup
from grader.plugins.languages import signs
from grader.plugins.languages.patterns import OWN_LINE


class Lua(Language):
    name = "lua"
    title = "Lua"
    extensions = (".lua",)
    program = "lua"
    signs = signs.LUA
    alternatives = ("lua5.5", "lua5.4", "lua5.3", "luajit")
    build = ("{program}", "-e", "assert(loadfile[==[{source}]==])")
    environment = {"LUA_PATH": "{beside}/?.lua;;"}
    comment = "--"
    install = "sudo apt install lua5.4"
    version_flag = "-v"
    error = (
        rf"^\S+: (?:\(command line\):1: )?{OWN_LINE}: (?P<what>.*)",
        rf"^\S+: error loading module .*\n\t{OWN_LINE}: (?P<what>.*)",
        r"^\S+: (?P<what>.*)",
    )
    missing_module = "module '.*' not found"

    def placeholders(self, setup: Setup) -> Placeholders:
        return {**super().placeholders(setup), "beside": str(PurePath(setup.script).parent)}

"""What a plugin needs to offer a sandbox, through the hook `grader_sandboxes`."""

from grader.core.sandbox.base import Launch, Sandbox
from grader.core.sandbox.paths import Visibility
from grader.core.sandbox.seccomp import Policy
from grader.core.sandbox.values import Needs, SandboxError
from grader.core.sandbox.workspace import Workspace

__all__ = ["Launch", "Needs", "Policy", "Sandbox", "SandboxError", "Visibility", "Workspace"]

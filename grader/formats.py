"""What the built-in formats read programs with. It is not public: `EventFolder` is."""

from grader.core.contest.layout import event_folders, event_name
from grader.core.entries.programs import read_program
from grader.core.entries.several.main_file import main_file
from grader.core.entries.several.program import is_several, read_several
from grader.core.loading import Plugins
from grader.core.running.describing import version

"""A statement that is in our own Markdown already, and lacks only the images that lie beside it."""

from collections.abc import Callable, Mapping
from urllib.parse import quote

from msgspec import Struct

from grader.model import Blob
from grader.statements.sources import UnusableFile, versions
lazy from grader.statements.image_links import ImageLink
lazy from grader.statements.images import Images, left_out
lazy from grader.statements.local_images import with_images_replaced


class Illustrated(Struct, frozen=True):
    """The `images` are by their paths from the statement's folder."""

    text: str
    images: Mapping[str, Blob]

    def markdown(self) -> str:
        """With its images embedded. Bad content degrades, and never raises."""
        images = Images(self.images)

        def embedded(links: list[ImageLink], _: str) -> str:
            return " ".join(images.markdown(e.path, e.description, e.width) for e in links)

        return with_images_replaced(self.text, embedded)

    def with_files(self) -> tuple[str, dict[str, Blob]]:
        """The text and the images that it shows, as any editor or viewer can open them."""
        images, files = Images(self.images), dict[str, Blob]()

        def correction(link: ImageLink) -> tuple[str, bool]:
            """Its Markdown, and whether a viewer that minds letter case needs that."""
            try:
                name, files[name] = images.file(link.path)
            except UnusableFile as error:
                return left_out(link.path, str(error)), True
            is_exact = name == link.path.removeprefix("./") and " " not in link.address
            return f"![{link.description}]({quote(name)})", not is_exact

        def linked(links: list[ImageLink], written: str) -> str:
            corrected, needed = zip(*map(correction, links), strict=True)
            return " ".join(corrected) if any(needed) else written

        return with_images_replaced(self.text, linked), files

    def with_images(self, copy: Callable[[Blob], Blob]) -> Illustrated:
        return Illustrated(self.text, {name: copy(data) for name, data in self.images.items()})

    def __repr__(self) -> str:
        return repr((self.text, versions(self.images)))

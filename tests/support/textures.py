"""Cooking one texture."""

from support.programs import ProgramTest


class TextureTest(ProgramTest):
    def cook(self, image, *settings, name="a.png", target="opengl", status=0):
        """The image is one of Pillow's, the bytes of a file, or None for a file that is there."""
        if isinstance(image, bytes):
            (self.folder / name).write_bytes(image)
        elif image is not None:
            image.save(self.folder / name)
        flags = [word for setting in settings for word in ("--set", setting)]
        self.messages = self.kiln("cook", "texture", name, "a.dds", "--target", target, *flags, status=status).stderr
        return (self.folder / "a.dds").read_bytes() if status == 0 else None

    def facts(self):
        return self.kiln_json("inspect", "a.dds")

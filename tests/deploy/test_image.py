"""Holds the Dockerfile and the Compose file to their sources, and runs the image's entry point."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[2]
DOCKERFILE = (ROOT / "deploy/Dockerfile").read_text().replace("\\\n", "")
COMPOSE = (ROOT / "deploy/compose.yml").read_text()


def one(pattern: str, text: str) -> str:
    found = re.findall(pattern, text, re.MULTILINE)
    assert len(found) == 1, f"{pattern} matches {found}"
    return found[0]


class Files(unittest.TestCase):
    def test_the_image_holds_the_models_that_baton_asks_for(self) -> None:
        fetching, models = ((ROOT / "src/clients/embedding" / name).read_text() for name in ("files.rs", "model.rs"))
        hub, url = one(r'const HUB: &str = "(.*)";', fetching), one(r'let url = format!\("(.*?)"', fetching)
        wanted = []
        for source in models.split(": Source =")[1:]:
            model, revision = one(r'^    name: "(.*)"', source), one(r'revision: "(.*)"', source)
            for name, sha256 in re.findall(r'name: "(.*)",\s+bytes: .*,\s+sha256: "(.*)"', source):
                wanted.append((sha256, url.format(model, revision, name, hub=hub), f"{model}/{name}"))
        self.assertEqual(len(wanted), 6)

        dockerfile = DOCKERFILE
        for name, value in reversed(re.findall(r"^ARG (\w+)=(.*)", DOCKERFILE, re.MULTILINE)):
            dockerfile = dockerfile.replace(f"${name}", value)
        added = re.findall(r"--checksum=sha256:(\w+) +(\S+) \$BATON_EMBEDDINGS_DIR/(\S+)", dockerfile)
        self.assertCountEqual(added, wanted)

    def test_the_store_is_in_the_volume_and_the_model_is_not(self) -> None:
        volume = one(r"^VOLUME (.*)", DOCKERFILE)
        self.assertTrue(Path(one(r"BATON_STORE=sqlite:(\S+)", DOCKERFILE)).is_relative_to(volume))
        # An old volume would hide a new image's model.
        self.assertFalse(Path(one(r"^ENV BATON_EMBEDDINGS_DIR=(\S+)", DOCKERFILE)).is_relative_to(volume))

    def test_the_password_is_not_in_the_url(self) -> None:
        self.assertEqual(one(r"^ +BATON_STORE: (.*)", COMPOSE), "postgres://baton@postgres/baton")
        self.assertEqual(one(r"^ +PGPASSWORD: (.*)", COMPOSE), one(r"^ +POSTGRES_PASSWORD: (.*)", COMPOSE))

    def test_compose_needs_a_token_and_lets_no_user_in_by_itself(self) -> None:
        self.assertIn("${BATON_TOKEN:?", one(r"^ +BATON_TOKEN:(.*)", COMPOSE))
        for name in "TRUST_SENDERS", "JWT_KEY", "JWT_METHOD", "JWT_AUDIENCE", "JWT_SLOTS":
            self.assertEqual(one(rf"^ +BATON_{name}:(.*)", COMPOSE), "")
            self.assertNotIn(name, DOCKERFILE)


class EntryPoint(unittest.TestCase):
    def setUp(self) -> None:
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.home / "baton").write_text('#!/bin/sh\nprintf "%s\\n" "$BATON_TOKEN" "$@"\n')
        (self.home / "baton").chmod(0o755)

    def start(self, *arguments: str, **variables: str) -> list[str]:
        """The token and the arguments that baton is given."""
        env = {"HOME": str(self.home), "PATH": f"{self.home}:{os.defpath}", **variables}
        return subprocess.check_output([ROOT / "deploy/entrypoint.sh", *arguments], env=env, text=True).splitlines()

    def test_a_token_is_made_once_and_kept_private(self) -> None:
        token, *arguments = self.start("run", "/my project")
        self.assertRegex(token, "^[0-9a-f]{64}$")
        self.assertEqual(arguments, ["run", "/my project"])
        self.assertEqual(self.start("run"), [token, "run"])
        self.assertEqual((self.home / "token").stat().st_mode & 0o777, 0o600)

    def test_none_is_made_if_one_is_given_or_nothing_is_served(self) -> None:
        self.assertEqual(self.start("run", BATON_TOKEN="mine"), ["mine", "run"])
        self.assertEqual(self.start("check"), ["", "check"])
        self.assertFalse((self.home / "token").exists())

"""A real host on loopback, and the real OpenSSH client."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path

from support.terminal import PATIENCE, TALLY, Terminal

MAP = r"\? help"


def keygen(path):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    return Path(f"{path}.pub")


def eventually(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


class Hosted:
    def __init__(self, folder, *args, **limits):
        prelude = f"from tigertally.tui.ssh import limits; vars(limits).update({limits}); "
        self.folder, self.env = folder, {"XDG_DATA_HOME": str(folder / "data")}
        self.askpass = folder / "askpass"
        self.askpass.write_text('#!/bin/sh\necho "$PASSPHRASE"\n')
        self.askpass.chmod(0o700)
        self.process = subprocess.Popen(
            [*TALLY[:-1], prelude + TALLY[-1], "host", *map(str, args), "--json"],
            stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=os.environ | self.env,
        )  # fmt: skip
        text = ""
        while (line := self.process.stdout.readline()) != "}\n":
            assert line, self.process.stderr.read()
            text += line
        self.said = json.loads(text + line)
        self.port = self.said.get("port")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        assert not self.process.communicate(timeout=PATIENCE)[1], "the host complained"

    def passphrase(self, seat):
        return self.said["seats"][seat]["passphrase"]

    def _command(self, seat, options, key, passphrase):
        """A host key that has changed is refused."""
        settings = {
            "UserKnownHostsFile": self.folder / "known", "GlobalKnownHostsFile": os.devnull,
            "StrictHostKeyChecking": "accept-new", "IdentityAgent": "none", "SendEnv": "LANG",
            "IdentitiesOnly": "yes", "IdentityFile": key or "none",
            "PreferredAuthentications": "publickey" if key else "password",
        }  # fmt: skip
        words = [word for name, value in settings.items() for word in ("-o", f"{name}={value}")]
        command = shutil.which("ssh"), "-F", os.devnull, "-p", str(self.port), *words, *options
        typed = passphrase or (not key and self.passphrase(seat)) or ""
        env = {"SSH_ASKPASS": str(self.askpass), "SSH_ASKPASS_REQUIRE": "force"}
        return [*command, f"{seat}@127.0.0.1"], env | {"PASSPHRASE": typed}

    def ssh(self, seat, *options, key=None, passphrase=None, size=(80, 24)):
        command, env = self._command(seat, options, key, passphrase)
        return Terminal(program=command, env=env, size=size)

    def attempt(self, seat, *options, then=(), key=None, passphrase=None):
        """Without a terminal. Returns the status, and all that was printed."""
        command, env = self._command(seat, options, key, passphrase)
        done = subprocess.run(
            [*command, *then], input="", capture_output=True, text=True, timeout=PATIENCE,
            env=os.environ | env,
        )  # fmt: skip
        return done.returncode, done.stdout + done.stderr

    def join(self, *args):
        return Terminal("join", *args, env=self.env)

    def screens(self):
        """The ids of its seats' processes, on Linux."""
        lists = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        return [int(word) for each in lists for word in each.read_text().split()]

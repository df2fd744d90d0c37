import subprocess
from pathlib import Path

import pytest

from firelane.web import runtime
from firelane.web.site import first_load_size


def test_a_folder_of_other_files_is_left_alone(cli, tmp_path):
    (tmp_path / "index.html").write_text("The club's own page")
    ran = cli(f"site {tmp_path}")
    assert (ran.status, (tmp_path / "index.html").read_text()) == (2, "The club's own page")
    assert "has other files" in ran.err


def test_without_node_it_says_what_to_do(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    ran = cli(f"site {tmp_path / 'site'}")
    assert ran.status == 2
    assert "firelane serve" in ran.err


def test_a_runtime_with_another_hash_is_refused(cli, tmp_path, monkeypatch):
    def npm(command, cwd, **_):
        Path(cwd, f"pyodide-{runtime.PYODIDE}.tgz").write_bytes(b"something else")
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr("shutil.which", str)
    monkeypatch.setattr("subprocess.run", npm)
    ran = cli(f"site {tmp_path / 'site'}")
    assert "pinned hash" in ran.err
    assert not (tmp_path / "site").exists()


@pytest.mark.browser
def test_the_site_is_small_enough(site_folder):
    assert first_load_size(site_folder) <= 13_000_000

"""Times a key in the language server, from the change until its findings, beside `sokotool check` on the file."""

import argparse
import json
import statistics
import subprocess
import time
from pathlib import Path
from typing import IO, Any

KEYS = 200


def send(stream: IO[bytes], method: str, params: dict[str, Any], **more: int) -> None:
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
    stream.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    stream.flush()


def receive(stream: IO[bytes]) -> dict[str, Any]:
    length = int(stream.readline().split(b":")[1])
    stream.readline()
    message: dict[str, Any] = json.loads(stream.read(length))
    return message


def time_keys(program: str, path: Path) -> list[float]:
    """Each key removes a goal in another part of the file, which must give a finding."""
    text = path.read_bytes().decode()
    uri = path.resolve().as_uri()
    with subprocess.Popen([program, "server"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        send(server.stdin, "initialize", {"capabilities": {}}, id=0)
        receive(server.stdout)
        item = {"uri": uri, "languageId": "sokoban", "version": 0, "text": text}
        send(server.stdin, "textDocument/didOpen", {"textDocument": item})
        at_first = len(receive(server.stdout)["params"]["diagnostics"])
        times = []
        for key in range(KEYS):
            goal = text.index(".#", len(text) * key // (KEYS + 1))
            changes = [{"text": f"{text[:goal]} {text[goal + 1 :]}"}]
            params = {"textDocument": {"uri": uri, "version": key + 1}, "contentChanges": changes}
            start = time.perf_counter()
            send(server.stdin, "textDocument/didChange", params)
            found = receive(server.stdout)["params"]["diagnostics"]
            times.append(time.perf_counter() - start)
            if len(found) <= at_first:
                raise SystemExit(f"key {key} gave no finding")
        return times


def time_check(program: str, path: Path) -> float:
    start = time.perf_counter()
    subprocess.run([program, "check", "--jobs", "1", path], stdout=subprocess.DEVNULL, check=False)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="a release build of sokotool")
    parser.add_argument("pack", type=Path, help="a large pack in UTF-8")
    arguments = parser.parse_args()

    times = time_keys(arguments.program, arguments.pack)
    median = statistics.median(times)
    slow = statistics.quantiles(times, n=20)[-1]
    check = statistics.median(time_check(arguments.program, arguments.pack) for _ in range(21))
    print("| A key, median | 95th percentile | `check` on one core | Ratio |")
    print("|---|---|---|---|")
    print(
        f"| {1e3 * median:.1f} ms | {1e3 * slow:.1f} ms | {1e3 * check:.1f} ms | {median / check:.1f} times as long |"
    )


if __name__ == "__main__":
    main()

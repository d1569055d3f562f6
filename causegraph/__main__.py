"""The program's first step, before any slow import: Ctrl-C ends it without a traceback."""

import signal
import sys


def main() -> None:
    interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job ignores it
        signal.signal(signal.SIGINT, interrupt)
    try:
        from causegraph.cli.main import main as run

        run()
    except (KeyboardInterrupt, Exception):  # a library may turn the interruption into an error of its own
        if not interrupted:
            raise
        sys.exit(130)


if __name__ == "__main__":
    main()

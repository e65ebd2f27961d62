import subprocess
import sys

from gitlessons.system import posix


def test_a_process_group_ends_with_all_that_it_started():
    with posix.process_group(["sh", "-c", "sleep 600 & echo started; wait"], stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"started\n"
    assert posix.has_output_within(process.stdout, 30) and process.stdout.read() == b""  # nobody holds the pipe


def test_a_second_ctrl_c_lets_the_last_words_be_said():
    code = """if 1:
        import signal
        from gitlessons.system import posix
        posix.interrupt_only_once()
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            signal.raise_signal(signal.SIGINT)
            print("Nothing was changed")
    """
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "Nothing was changed\n"

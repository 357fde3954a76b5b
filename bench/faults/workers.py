"""Starting the workers, and killing them at work."""

import multiprocessing
import socket
import threading
import time

from bench.faults import serving

LULL = 0.2  # seconds without a write, after which the work may be done


class Workers:
    def __init__(self, config, count):
        # Forked from a process with the code imported and no threads, a worker starts in a fraction of the time.
        self._context = multiprocessing.get_context("forkserver")
        self._context.set_forkserver_preload(["pytest", serving.__name__])
        self._config, self.log, self.own_exits = config, [], 0
        self._writes = {kind: self._context.RawArray("q", count) for kind in ("mail", "phase")}
        # A file would be a poor log on a full disk.
        reader, self._log_end = socket.socketpair()
        threading.Thread(target=self._listen, args=(reader,), daemon=True).start()
        self.processes = [self._start(number) for number in range(count)]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.processes:
            process.kill()
            process.join()
        self._log_end.close()

    def await_writes(self, kind, count, busy):
        """The worker that makes the last of so many more writes, or None if they are no longer `busy`."""
        seen, deadline = self._writes[kind][:], time.monotonic() + LULL
        while True:
            if time.monotonic() > deadline:
                if not busy():
                    return None
                deadline = time.monotonic() + LULL
            time.sleep(0.005)
            for number, total in enumerate(self._writes[kind][:]):
                if total > seen[number]:
                    count, seen[number] = count - (total - seen[number]), total
                    deadline = time.monotonic() + LULL
                    if count <= 0:
                        return number

    def kill(self, number):
        self.revive()
        self.processes[number].kill()
        self.processes[number].join()
        self.processes[number].close()
        self.processes[number] = self._start(number)

    def revive(self):
        """As systemd would. A worker may refuse to start on a full disk."""
        for number, process in enumerate(self.processes):
            if not process.is_alive():
                self.own_exits += 1
                self.processes[number] = self._start(number)

    def _start(self, number):
        arguments = (self._config, self._log_end, number, self._writes)
        process = self._context.Process(target=serving.serve, args=arguments)
        process.start()
        return process

    def _listen(self, reader):
        with reader, reader.makefile(errors="replace") as lines:
            for line in lines:
                self.log.append(line.rstrip())

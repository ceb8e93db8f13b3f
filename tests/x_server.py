import subprocess


def start_x_server(size="1280x720"):
    """Returns the process of a new Xvfb, and the name of its display."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    return server, f":{server.stdout.readline().strip()}"

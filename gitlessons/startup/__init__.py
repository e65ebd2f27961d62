"""Every trick that makes a process start sooner. The program works without each of them."""

"""What is on the screen. It shows a session and calls its methods, and knows no protocol."""

"""Pictures and live boards, and running a student's function on one."""

"""Questions that take the reader's answer before they show the right one."""

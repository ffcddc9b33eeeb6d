// A notice is a strip across JupyterLab, or across one notebook, which stays until it is removed.

const NOTICE_STYLE = `
  box-sizing: border-box;
  max-height: 30vh;
  overflow: auto;
  overflow-wrap: anywhere;
  padding: 4px 12px;
  font: 14px/1.5 var(--jp-ui-font-family);
  color: var(--jp-ui-font-color0);
  background: var(--jp-layout-color1);
  border: solid var(--jp-warn-color1);
  border-width: 2px 2px 2px 8px;
`;

// oxlint-disable-next-line no-unused-vars -- Another script calls it.
function noticeButton(label, onClick) {
  const button = document.createElement("button");
  button.className = "jp-mod-styled jp-mod-accept";
  button.style.cssText = "height: auto; line-height: 24px; margin: 2px 8px 2px 0; cursor: pointer";
  button.textContent = label;
  button.addEventListener("click", onClick);
  return button;
}

// One line of a notice, from its texts and buttons.
// oxlint-disable-next-line no-unused-vars -- Another script calls it.
function noticeLine(...parts) {
  const line = document.createElement("div");
  line.style.margin = "4px 0";
  line.append(...parts);
  return line;
}

// A widget with these lines. Disposing of it removes the notice.
// oxlint-disable-next-line no-unused-vars -- Another script calls it.
async function newNotice(lines) {
  const { Widget } = await packageCalled("@lumino/widgets");
  const content = document.createElement("div");
  content.className = "minetutor-notice";
  content.style.cssText = NOTICE_STYLE;
  content.setAttribute("role", "alert");
  content.append(...lines);

  const notice = new Widget();
  notice.id = `minetutor-${crypto.randomUUID()}`;
  notice.node.append(content);
  // JupyterLab's layout gives a widget the height that it asks for, and not that of its content.
  const observer = new ResizeObserver(() => {
    notice.node.style.minHeight = `${content.offsetHeight}px`;
    notice.parent?.fit();
  });
  observer.observe(content);
  notice.disposed.connect(() => observer.disconnect());
  return notice;
}

#import "common.typ": data
#set page(width: auto, height: auto, margin: 0pt)
#data.map(board => image(bytes(board))).join(pagebreak())

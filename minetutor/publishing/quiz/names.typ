#import "common.typ": data
#for name in data { par(name) }

"""The rules by which release 2 fitted what versions 1 and 2 of the format do not store.

Those files mean what these rules make of them, so **nothing here may change**. That is why this
package repeats logic instead of calling it: it uses the rest of the program only for the stored
data (values, targets, the encoder and the forward pass), and for the classes that hold its results.
"""
